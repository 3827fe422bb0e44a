//go:build !amd64 || purego

package ordering

func (s *Model) rate(q *Quiets, keys []int32) { s.ratePortable(q, keys) }
