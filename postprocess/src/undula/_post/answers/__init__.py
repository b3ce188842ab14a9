"""The numbers that an engineer delivers, from one run or from a study."""
