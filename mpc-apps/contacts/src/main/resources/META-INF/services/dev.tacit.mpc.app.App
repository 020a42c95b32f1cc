dev.tacit.mpc.contacts.internal.ContactsApp
