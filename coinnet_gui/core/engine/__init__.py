"""Comparing every pair of nodes, block by block, keeping only the pairs that are wanted."""
