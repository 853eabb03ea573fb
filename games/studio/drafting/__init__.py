"""Changes to a setup's document, which may have mistakes. Nothing here touches the database."""
