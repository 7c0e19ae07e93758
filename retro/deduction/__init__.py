"""What the rules of `retro.rules` reason with: facts, routes, captures, and the loop that runs them."""
