"""The rules of an own post: the outlet's own words and pictures, with no story behind them."""
