"""Chinese: simplified characters, and words from jieba."""
