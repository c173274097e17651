"""What the Errors and Lab screens share."""
