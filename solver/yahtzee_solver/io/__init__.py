"""What people type and save: dice, boxes, cards and files."""
