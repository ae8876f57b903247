"""A real server under a crowd's load, over real WebSockets: python -m bench.load --help"""
