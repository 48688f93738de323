"""The operators' desk: a queue of handoffs, and a page on which to answer them."""
