package chain

import (
	"crypto/ed25519"
	"crypto/rand"
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"golang.org/x/mod/sumdb/note"
)

const privatePrefix = "PRIVATE+KEY+"

// A PublicKey checks a ledger's signatures. Its name is the ledger's name.
type PublicKey struct {
	note.Verifier
	text string
}

// A SigningKey is an Ed25519 key that signs heads, checkpoints and handovers.
type SigningKey struct {
	signer note.Signer
	Public PublicKey
}

// GenerateKey returns the text of a new signing key for the named ledger, and of its public half.
func GenerateKey(name string) (private, public string, err error) {
	private, public, err = note.GenerateKey(rand.Reader, name)
	if err == nil {
		_, err = note.NewVerifier(public)
	}
	if err != nil {
		return "", "", fmt.Errorf("%q cannot name a ledger: use no spaces and no plus sign, as in example.com/agents", name)
	}
	return private, public, nil
}

// TrimKey removes what editors put around a key: space and a byte order mark.
func TrimKey(text string) string { return strings.Trim(text, "\ufeff \t\r\n") }

// ParsePublicKey reads a public key in the verifier key form of C2SP signed notes.
func ParsePublicKey(text string) (PublicKey, error) {
	text = TrimKey(text)
	if strings.HasPrefix(text, privatePrefix) {
		return PublicKey{}, errors.New("this is the private signing key: use signing.pub")
	}
	verifier, err := note.NewVerifier(text)
	if err != nil {
		return PublicKey{}, errors.New("not a public key: use signing.pub from `toolledger keygen`")
	}
	return PublicKey{verifier, text}, nil
}

func (k PublicKey) String() string { return k.text }

// ParseSigningKey reads a signing key. Its errors never quote the text.
func ParseSigningKey(text string) (SigningKey, error) {
	text = TrimKey(text)
	signer, err := note.NewSigner(text)
	if err != nil {
		return SigningKey{}, errors.New("not a signing key: give the contents of signing.key from `toolledger keygen`")
	}
	// The note package cannot derive the public half. NewSigner has checked the layout:
	// PRIVATE+KEY+name+hash+base64(algorithm, seed).
	seed, err := base64.StdEncoding.DecodeString(strings.SplitN(text, "+", 5)[4])
	if err != nil {
		return SigningKey{}, err
	}
	public, err := note.NewEd25519VerifierKey(signer.Name(), ed25519.NewKeyFromSeed(seed[1:]).Public().(ed25519.PublicKey))
	if err != nil {
		return SigningKey{}, err
	}
	k := SigningKey{signer: signer}
	k.Public, err = ParsePublicKey(public)
	return k, err
}
