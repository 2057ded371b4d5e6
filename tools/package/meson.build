# What an install has besides the programs and the library.
