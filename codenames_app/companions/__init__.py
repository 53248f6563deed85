"""What the companions' commands and pages share."""
