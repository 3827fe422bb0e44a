# make    the engine, which loads a model through its option SenteiModel

SENTEI ?= sentei
RUSTC ?= rustc
RUSTFLAGS ?= -O

engine: main.rs board.rs search.rs sentei.rs
	$(RUSTC) --edition 2021 $(RUSTFLAGS) -o $@ main.rs

sentei.rs:
	$(SENTEI) kit rust --game chess --out $@
