"""The papers' layers in torch, their training and their export."""
