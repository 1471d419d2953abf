salt_add_subdirectories()
