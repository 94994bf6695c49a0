"""From the bytes of a file to tables under the headers that the file gives them."""
