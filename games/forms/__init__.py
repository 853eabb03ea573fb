"""What people type, checked and tidied."""
