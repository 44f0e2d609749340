package redact

import "strings"

// terms gives the meaning of a key's last words, joined and in the singular.
var terms = termTable(map[meaning]string{
	{kind: kindSecret, test: anyValue}: `password passwd passphrase passcode pword userpass secret apikey apisecret
		secretkey accesskey privatekey privkey privatekeydata clientkeydata signingkey encryptionkey masterkey accountkey
		sharedkey subscriptionkey licensekey licencekey appkey applicationkey authkey sessionkey hmackey functionskey rolekey
		adminkey consumerkey passkey wifikey aeskey cryptkey cipherkey decryptionkey unsealkey presharedkey secretkeybase
		secretstring psk mnemonic seedphrase recoveryphrase recoverycode recoverykey backupcode securityanswer secretanswer
		clientassertion codeverifier samlresponse jsessionid phpsessid connectsid dockerconfigjson approvalnonce argssha
		totpseed otpseed walletseed onbehalfoftoken requirepass storepass keypass sshpass passwordhash passwort kennwort
		contraseña contrasena senha motdepasse wachtwoord hasło пароль pw memorableword securityword secretword pswd psw passw
		secretcode pwdhash
		密码 密碼 口令 密钥 密鑰 秘钥 私钥 令牌 助记词 パスワード 비밀번호`,
	{kind: kindSecret, test: tokenValue}:    `token nonce jwt bearer pwd pass csrf xsrf`,
	{kind: kindSecret, test: notPlainWords}: `auth authentication credential cred`,
	{kind: kindSecret, test: opaqueValue}: `tokens signature sig sign seed hmac pat authcode authorizationcode devicecode
		assertion salt pepper encryption signing`,
	{kind: kindSecret, test: mixedCase}: `code session sess sid`,
	{kindSecret, mixedCase, pairLabel}:  `key`,
	{kind: kindSecret, test: shortCode}: `pin cvv cvc cvn csc securitycode cvvcode pincode cardcode cardverificationvalue
		otp totp otpcode mfacode verificationcode onetimecode smscode accesscode factorcode facode authenticatorcode resetcode
		logincode unlockcode doorcode
		验证码 安全码 暗証番号`,
	{kind: kindSecret, test: cookieList}:    `cookie cookiejar cookieheader`,
	{kind: kindSecret, test: authorization}: `authorization authorisation authheader authorizationheader`,

	{kind: kindEmail}: `email mail emailaddress emailaddr mailaddress emailid correo courriel upn userprincipalname
		邮箱 邮件 郵箱 邮箱地址 邮件地址 メール`,
	{kind: kindPhone}: `phone telephone tel telno telnr mobile mobileno cell cellphone mobilephone phonenumber phoneno mob
		fax msisdn whatsapp landline contactnumber contactno callbacknumber callerid callernumber fromnumber tonumber
		smsnumber caller callee gsm handphone phno recipientnumber destinationnumber sms smsto homenumber worknumber
		officenumber telefon telefono teléfono telefone téléphone telefonnummer rufnummer handy handynummer celular móvil
		movil portable телефон daytimenumber eveningnumber directnumber emergencynumber dialnumber lxdh bestnumber
		numbertoreach numbertocall numbertodial cellular mobilenumber phonenum homephone workphone contactnum pager
		voicenumber callednumber callingnumber dialednumber viber telefoon telefoonnummer shouji dianhua
		电话 电话号 电话号码 手机 手机号 手机号码 联系方式 座机 传真 電話 電話號碼 手機 手機號碼 電話番号 携帯番号 전화번호
		휴대폰 联系号码`,
	{kind: kindCard}: `card cardnumber cardno cardnum creditcard debitcard cc ccn ccnum ccnumber primaryaccountnumber
		kartennummer tarjeta cartão
		卡号 卡號 银行卡 信用卡 借记卡 カード番号 카드번호`,
	{kind: kindIBAN}: `iban`,
	{kind: kindAccount}: `accountnumber accountno accountnum acctno acctnumber acctnum bankaccount bban clabe
		kontonummer
		银行账号 银行账户 银行帐号 收款账号 付款账号 对方账号 口座番号 계좌번호`,
	{kind: kindSSN}: `ssn social socialsecurity itin socsec ssnumber ssnum ssno`,
	{kind: kindNationalID}: `nationalid nationalidentity nationalidentification nationalidentifier nationalinsurance
		socialinsurance passport passportid passportno taxid taxidentification taxpayerid taxpayernumber iddoc identityno
		citizennumber residentnumber nationalnumber personalcode socialid govtid taxfile taxreference visanumber greencard
		aliennumber insurancenumber ein utr nid cnic kennitala hetu jmbg egn amka afm inn nip rnokpp ktp documentnumber
		documentno certno securitesociale sécuritésociale seguridadsocial stateid taxnumber taxcode fiscalcode driverslicense
		driverlicense driverslicence driverlicence drivinglicence drivinglicense licensenumber licencenumber licenseno
		licenceno dlnumber dlno idcard identitycard idnumber idno identitynumber identitydocument iddocument governmentid
		govid citizenid residentid residentregistration residencepermit personalid personalnumber voterid medicare nhsnumber
		nhsno ninumber medicalrecordnumber mrn healthcard pan pancard aadhaar aadhar cpf rg curp rfc dni nie nif cuil cuit rut
		cedula cédula nino nin sin tin tfn nric hkid mykad nik bsn pesel oib cnp cpr ahv nir insee ppsn rrn snils mynumber
		emiratesid iqama tckn personnummer fødselsnummer codicefiscale steuerid steuernummer ausweisnummer personalausweis
		reisepass passnummer sozialversicherungsnummer passeport pasaporte passaporte паспорт sfz sfzh docnumber docno bvn
		nationalregistry nationalregistration knowntraveler ktn redress traveldocument dl taxidentifier residentcard
		residencecard numerodocumento natid natlid identificationnumber idnum idcardno civilid militaryid medicaid
		alienregistration uscis fiscalnumber nic icnumber visano
		身份证 身份证号 身份证号码 身份号码 身份證 身份證號 身分證字號 证件 证件号 证件号码 證件號碼 护照 护照号 护照号码
		護照號碼 证件编号 驾驶证 通行证 社保卡号 驾驶证号 驾照号 社保号 税号 纳税人识别号 通行证号 マイナンバー 旅券番号
		주민등록번호 여권번호 军官证号 台胞证 居住证号`,
	{kind: kindName}: `firstname lastname middlename givenname familyname surname forename fullname maidenname legalname
		truename printedname parentname childname kundenname birthname preferredname realname nameoncard nameonaccount vorname
		nachname familienname geburtsname prénom prenom nomdefamille apellido nombrecompleto sobrenome nomecompleto cognome
		voornaam achternaam nazwisko фамилия фио xingming secondname nameonticket nameonpassport nameonid nameondocument
		callername calleename nameonlicense christianname marriedname firstnm lastnm namekana nomcomplet
		姓名 名字 姓氏 户名 戶名 客户名 客户名称 氏名 名前 성명 이름 人名 全名 曾用名`,
	{kind: kindName, role: person}:   `cardholder accountholder policyholder 持卡人`,
	{kind: kindName, test: nameLike}: `fname lname`,
	{kindName, fullName, person}: `customer client user username person people passenger traveler traveller guest patient
		employee staff applicant candidate member subscriber contactperson addressee payee payer beneficiary remitter debtor
		creditor holder owner buyer purchaser seller borrower guarantor tenant landlord resident student teacher pupil
		guardian spouse partner mother father dependent dependant kin relative driver rider author committer assignee reporter
		requester attendee participant organizer invitee visitor lead manager director signer signatory witness claimant
		insured nominee donor doctor physician individual profile billing shipping consignee counterparty representative
		reviewer booker pax cust party signedby suspect ubo kunde cliente attn approver technician courier nurse dentist
		therapist pharmacist surgeon clinician caregiver attorney lawyer plaintiff defendant advisor adviser officer
		supervisor instructor tutor coach interviewer recruiter contractor teller cashier trustee heir grantor cosigner
		coapplicant lessee lessor renter occupant homeowner shopper diner voter citizen taxpayer victim complainant requestor
		submitter wife husband son daughter infant companion founder shareholder emp originator signee bookedby orderedby
		receivedby requestedby approvedby
		客户 用户 户主 法人代表 交易对手 收款方 付款方 患者 乘客 员工 姓 名 人 车主`,
	{kindName, nameOrPhone, person}: `contact recipient receiver sender`,
	{kind: kindAddress}: `address addr housenumber apartment postal postalcode postcode zip zipcode pobox rue calle rua
		shipto billto deliverto residence domicile adresse hausnummer plz postleitzahl dirección direccion domicilio
		endereço endereco indirizzo codigopostal codepostal cep адрес
		地址 住址 住所 居住地 常住地 街道 门牌号 邮编 邮政编码 郵便番号 주소`,
	{kind: kindAddress, test: anyValue}: `street streetaddress streetname addressline anschrift straße strasse thoroughfare`,
	{kind: kindBirthDate}: `dob birth birthdate birthday bday dateofbirth birthdt birthyear born bornon datebirth
		birthdatetime dobdate bornat borndate gebdatum geburtsdatum geburtstag naissance nacimiento nascimento nascita
		geboortedatum yob bdate
		出生日期 出生年月 出生时间 出生年月日 出生 生日 生年月日 생년월일`,
	{kind: kindIP}: `ip ipv ipaddress ipaddr clientaddress clientaddr remoteaddr remoteaddress forwardedfor ip地址`,

	{role: descriptive}: `format description summary note message status state error reason method mode algorithm alg
		scheme provider issuer scope audience source enabled disabled required optional present verified valid validated
		primary policy strength hint prompt length len min max minimum maximum pattern enum properties schema ref definitions
		nullable file dir directory url uri link endpoint arn env var namespace domain region country countrycode city town
		province county locale language timezone brand network carrier currency category prefix suffix host port database
		realm project bucket role environment issued expiry expires expiration exp ttl at on date lastfour last4 digits usage
		mac samesite reset rotation subject body template py js go rb rs java php cpp created updated modified changed rotated
		validation fingerprint confidence precision accuracy existingsecret checked imagepullsecret
		城市 国家 省份 类型 状态 名称 网址 链接地址 接口地址 服务器地址 用户名`,
	{role: typeLabel}:  `type kind label title system path`,
	{role: identifier}: `id uuid guid identifier`,
	{role: party}:      `to from target destination dest dial ani dnis callback ph`,
	{role: personID}:   `login account 账号`,
	{role: reference}: `order invoice tracking shipment parcel transaction txn item sku part ticket case reservation
		booking lot docket flight reference receipt po batch job run trace span claim contract waybill awb
		订单`,
	{role: serial}: `isbn mpn ean upc gtin imei barcode amount total balance price cost fee sum revenue volume views
		quantity qty count size bytes offset limit timestamp ts time epoch duration minutes nano ns ms sec seconds minor cents
		year month day gdp population profit income budget turnover lat latitude lon lng longitude wei delta pnl variance
		growth visits clicks downloads confirmationnumber confirmationno rma sn reserves assets debt deficit surplus spend
		modelno modelnumber serial
		订单号 单号 流水号 编号 交易号 序列号 批次号 金额 余额 共计 合计 数量 时间戳 额 量 价`,
	{role: version}: `version ver rev bump bumped upgrade upgraded build kernel sdk os runtime release firmware assembly
		revision semver tag oid section chapter clause installed latest chrome chromium firefox bios
		版本 版本号`,
	{role: serverSide}: `hostname hostip hostaddress nethost nethostname netpeername instanceid servicename`,
	{role: trait}: `age contactinfo contactdetails gender sex nationality citizenship occupation jobtitle maritalstatus pronouns seat
		年龄 性别 国籍 职业`,
	{role: ware}: `product`,
	{role: thing}: `company business organization organisation org merchant store hotel restaurant school hospital movie
		film song album airport station stadium museum library park venue university college foundation fund award campaign`,
	{role: place}:    `location pickup dropoff origin apt mailing residency premise house`,
	{role: bareName}: `name nm displayname nickname nom nombre nome naam`,
	{role: namePart}: `first last middle given family full`,
	{role: pairLabel}: `header field param parameter attribute attr property variable setting option column question k slot
		entity selector`,
	{role: columnList}: `columns cols fields headers columnnames`,
})

func termTable(groups map[meaning]string) map[string]meaning {
	table := map[string]meaning{}
	for m, group := range groups {
		for term := range strings.FieldsSeq(group) {
			if _, twice := table[term]; twice {
				panic("redact: two meanings for " + term)
			}
			table[term] = m
		}
	}
	return table
}

// gluedTerms count at the end of a longer word, as in PGPASSWORD.
var gluedTerms = []string{"password", "passwd", "passphrase", "secret", "apikey", "secretkey", "token", "pwd", "email", "adresse", "firstname", "lastname"}

var (
	// neutralWords may follow a term without changing it: phone_number, password_old.
	neutralWords = setOf(`number numbers no num nr nummer value values val v answer list raw plain plaintext text str
		string b base encoded encrypted hex pem json data info details confirm confirmation again repeat old new current prod
		production dev staging test live secondary alt home work office e line lines formatted en cn zh one two iso utc`)
	valueWords = setOf(`value values val v answer`)
	placeWords = setOf(`line lines home work`)
	// labelWords make a name or key the label of a pair: header_name.
	labelWords = setOf(`header field param parameter attribute attr property variable var setting option column key tag`)
	// cursorWords make a token or key no credential: page_token, sort_key, boarding_pass.
	cursorWords = setOf(`page nextpage next prev previous continuation pagination paging cursor sync resume scroll start
		starting skip after before forward backward evaluated idempotency dedup dedupe deduplication cancellation request
		change delta first last per max min num total input output prompt completion stop end eos bos pad unk mask sep cls
		special design base quote cache public pub publishable partition sort range primary foreign unique row shard routing
		object file lookup group index item issue project record entity message component correlation hash kms host boarding
		day season gate doc document task lock content asset version etag search list offset thought function method type
		commit error status product promo coupon tracking reasoning thinking cached checksum dag storage blob image artifact
		build lease conversation thread event parent node space flag experiment resource dataset template referral progress`)
	// switchWords make a password a setting: require_password.
	switchWords = setOf(`require requires has show allow enable`)
	// settingWords after a secret mostly describe it, but API_KEY_BACKEND may hold one.
	settingWords = setOf(`backend engine rule hasher encoder complexity alias tier mount validator class rules`)
	// vendorWords name a service, and make a key a credential, however short: OPENAI_KEY.
	vendorWords = setOf(`openai anthropic claude gemini mistral cohere groq deepseek openrouter huggingface hf replicate
		perplexity pinecone tavily serpapi elevenlabs stripe paypal adyen plaid twilio sendgrid mailgun mailchimp postmark
		resend slack github gitlab aws azure gcp google firebase supabase cloudflare datadog newrelic pagerduty algolia mapbox
		maps shopify hubspot zendesk notion airtable deploy webhook server client service integration write ingest security
		jwt activation`)
	// thingWords make agent_name a thing's, as the role thing does, but say nothing of a name nested under them.
	thingWords = setOf(`agent assistant bot tool function model workflow span operation event entity resource app project
		item brand place city file folder branch table class thread plugin building room bank book`)
	// softwareWords have a full name or a family, but no first name.
	softwareWords  = setOf(`package repo repository font model class`)
	wholeNameWords = setOf(`full legal family`)
	// serverWords make an address or a name a server's.
	serverWords = setOf(`server local pod node listen bind`)
	numberWords = setOf(`number numbers no num nr`)
	// machineWords make an address no street address.
	machineWords = setOf(`mac hardware memory wallet contract token web net network peer host base proxy socket sock url`)
	// maybePrograms are persons that may also be software or organisations.
	maybePrograms = setOf(`client user username owner member driver tenant profile manager sender receiver partner party
		reviewer lead holder author reporter subscriber billing shipping seller publisher courier supervisor contractor
		advisor submitter requestor`)
)
