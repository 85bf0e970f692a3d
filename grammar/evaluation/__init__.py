"""The measures of Qi et al. between two sets of rooms."""
