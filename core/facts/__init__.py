"""Reads facts out of English and Indonesian text: numbers, dates, names, hedges."""
