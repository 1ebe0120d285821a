"""`syclit reproduce`: a stand-alone program for a failing case (docs/guide/reproduce.md)."""
