"""What the text of a cell stands for. A cell that cannot be read becomes null."""
