"""The networks of the survey of Arabic sentiment analysis, one a file."""
