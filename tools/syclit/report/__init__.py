"""Result files as an HTML page, JUnit XML and Markdown."""
