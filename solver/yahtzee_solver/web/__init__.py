"""The solver in JavaScript: a game's pack, and the page that is played from packs."""
