"""The file formats of collections. Each is a module with the two functions of `collection.Format`."""
