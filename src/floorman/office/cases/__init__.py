"""The integrity desk: cases, their evidence, and what a person decides about them."""
