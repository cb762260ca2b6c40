package rpc

import (
	"errors"
	"io"
	"slices"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const chunkBytes = 256 << 10

// Scatter sends data in chunks. It stops quietly if the other end has closed the
// stream, since only receiving tells why.
func Scatter(data []byte, send func(chunk []byte) error) error {
	for chunk := range slices.Chunk(data, chunkBytes) {
		if err := send(chunk); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

// Gather receives chunks until their stream ends, and refuses more than limit bytes.
func Gather[Message interface{ GetChunk() []byte }](limit int, receive func() (Message, error)) ([]byte, error) {
	var data []byte
	for {
		message, err := receive()
		if errors.Is(err, io.EOF) {
			return data, nil
		}
		if err != nil {
			return nil, err
		}
		if len(data)+len(message.GetChunk()) > limit {
			return nil, status.Errorf(codes.ResourceExhausted, "it is larger than the limit of %d MiB", limit>>20)
		}
		data = append(data, message.GetChunk()...)
	}
}
