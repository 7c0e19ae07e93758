"""The table-driven generator, for boards of up to 10x10. docs/variants.md explains how a game plugs in."""
