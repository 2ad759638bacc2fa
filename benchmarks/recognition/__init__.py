"""The benchmark of recognition, and the fitting of the judge."""
