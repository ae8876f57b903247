"""The register: who members are in real life, and what the desk must know to let them play."""
