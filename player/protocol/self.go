package protocol

import "context"

// ServePlayer, followed by a game's name and a built-in player in JSON, are the
// arguments with which this program runs itself as that player's engine.
const ServePlayer = "--serve-player"

type selfKey struct{}

// WithSelf returns a context that says that this program obeys ServePlayer.
func WithSelf(ctx context.Context) context.Context { return context.WithValue(ctx, selfKey{}, true) }

// CanRunSelf reports whether the context is from WithSelf.
func CanRunSelf(ctx context.Context) bool { return ctx.Value(selfKey{}) != nil }
