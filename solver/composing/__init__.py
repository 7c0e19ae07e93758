"""The composer's tools: compose, fix and lighten. docs/composing.md describes them."""
