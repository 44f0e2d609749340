package redact

// A Kind says what a hidden value was. It appears in markers and counts.
// Users may name kinds of their own, which are treated as personal.
type Kind string

// The built-in kinds. All but Secret are personal, and get pseudonyms.
const (
	Secret     Kind = "secret"
	Email      Kind = "email"
	Phone      Kind = "phone"
	Card       Kind = "card"
	IBAN       Kind = "iban"
	Account    Kind = "bank_account"
	SSN        Kind = "ssn"
	NationalID Kind = "national_id"
	IP         Kind = "ip"
	Name       Kind = "name"
	Address    Kind = "address"
	BirthDate  Kind = "birth_date"
	// TooDeep stands for text that was nested past the limit and not read.
	TooDeep Kind = "too_deep"
)
