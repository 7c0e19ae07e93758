"""Problems in which the attacker forces the aim against every defence."""
