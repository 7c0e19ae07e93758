"""The 8x8 board family, on bitboards: orthodox chess and Chess960."""
