def in_city(contacts, city):
    return [contact for contact in contacts if contact.city.lower() == city.lower()]
