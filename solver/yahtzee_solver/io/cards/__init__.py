"""A typed card, and what it means by the rules.

`filled.py` reads a whole card, and `short_form.py` one that is given by its open boxes. Both ask a
`History` what the boxes prove, which it knows from the `ways` in which each can be written.
`standing.py` adds the bonuses and the total that the card lists, and asks for what is still open.
`alike.py` spares thousands of finished cards from each being judged in full.
"""
