"""The examples, icons and style sheet, installed as the package `coinnet_resources`."""
