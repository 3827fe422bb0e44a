//go:build !(amd64 || arm64) || purego

package adam

func (*Step) applyVector(_, _, _, _ []float32) int { return 0 }
