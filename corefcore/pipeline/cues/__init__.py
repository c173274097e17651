"""What sentences say outright of a hierarchy. Both the sieves and the later passes read it."""
