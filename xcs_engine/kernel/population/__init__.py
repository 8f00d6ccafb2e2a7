"""[P], and the structures that keep matching, insertion and deletion quick."""
