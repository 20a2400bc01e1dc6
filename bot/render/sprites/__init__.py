"""Small cached drawings that pictures are put together from: ships, rocks, icons and dice."""
