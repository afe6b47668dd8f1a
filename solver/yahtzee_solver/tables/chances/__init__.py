"""The chance model: what a target table says, in a few numbers a state."""
