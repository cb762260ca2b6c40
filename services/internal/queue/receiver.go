package queue

import (
	"context"
	"errors"
	"strconv"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

// Receiver is a worker's end of the queue. It is not safe for concurrent use.
type Receiver struct {
	js        jetstream.JetStream
	stream    string
	consumers map[string]jetstream.Consumer
}

// NewReceiver returns a receiver, which calls onOffer with the route whenever a ticket is offered.
func NewReceiver(conn *nats.Conn, stream string, onOffer func(route string)) (*Receiver, error) {
	js, err := jetstream.New(conn)
	if err != nil {
		return nil, err
	}
	_, err = conn.Subscribe(announceSubject(stream), func(message *nats.Msg) { onOffer(string(message.Data)) })
	return &Receiver{js: js, stream: stream, consumers: map[string]jetstream.Consumer{}}, err
}

// Take takes one ticket from a route without waiting, and returns its match's id, or
// 0 if there is none. Taking no more than can be played leaves the rest to others.
func (r *Receiver) Take(ctx context.Context, route string) (id uint32, err error) {
	consumer := r.consumers[route]
	if consumer == nil {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		consumer, err = r.js.Consumer(ctx, r.stream, route)
		if errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrStreamNotFound) {
			return 0, nil // nothing has been offered yet
		} else if err != nil {
			return 0, err
		}
		r.consumers[route] = consumer
	}
	tickets, err := consumer.FetchNoWait(1)
	if err != nil {
		return 0, err
	}
	for ticket := range tickets.Messages() {
		_ = ticket.Ack() // if this is lost, the ticket comes again and is refused
		number, err := strconv.ParseUint(string(ticket.Data()), 10, 32)
		return uint32(number), err
	}
	if tickets.Error() != nil {
		delete(r.consumers, route) // it may be gone
	}
	return 0, tickets.Error()
}

// Permissions returns the subjects that a worker needs, with an inbox of its own.
func Permissions(stream, inbox string) (publish, subscribe []string) {
	publish = []string{
		"$JS.API.CONSUMER.INFO." + stream + ".*",
		"$JS.API.CONSUMER.MSG.NEXT." + stream + ".*",
		"$JS.ACK.>",
	}
	subscribe = []string{announceSubject(stream), inbox + ".>"}
	return publish, subscribe
}

// Inbox returns the inbox prefix for a worker's id.
func Inbox(workerID string) string { return "_INBOX_" + workerID }
