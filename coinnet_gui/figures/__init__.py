"""What a picture shows, worked out once for screen and paper, and how it is drawn."""
