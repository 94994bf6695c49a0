"""Arabic: normalisation, clitics and light stems."""
