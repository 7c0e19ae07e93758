"""Twins, zeropositions and duplex: several problems in one diagram. See docs/twins.md."""
