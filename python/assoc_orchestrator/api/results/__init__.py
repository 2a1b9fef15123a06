"""What the API hands back. Each class prints as the command does."""
