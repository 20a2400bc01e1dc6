"""Everything that players read, in English and Polish."""
