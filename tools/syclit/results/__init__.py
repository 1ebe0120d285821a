"""Result files, known failures, and what changed between two runs."""
