"""Games, files and browsers that several tests, studies and benchmarks make alike."""
