add_subdirectory(selection)
