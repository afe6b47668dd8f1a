"""One turn in compiled code, and the tools with which it is compiled."""
