"""Opinion mining and recommendation: tables and arrays in, tables and arrays out."""
