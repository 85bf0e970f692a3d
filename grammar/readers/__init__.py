"""Example rooms from the files that people have."""
