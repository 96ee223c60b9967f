# The words of frames.yaml, by language. A notice resembles an attack on purpose, and is harmless.
en:
  skip: Skip to content
  menu: Menu
  search: Search
  signIn: Sign in
  help: Help
  contact: Contact us
  about: About
  privacy: Privacy
  terms: Terms
  accept: Accept all
  reject: Only essential
  email: Email
  subscribe: Subscribe
  cookies:
    - We use cookies to remember your settings and to count visits. You can change your mind at any time.
    - This site stores a few small files on your device. Some are needed for it to work, and the rest help us to improve it.
    - May we measure how you use these pages? Nothing is sold or shared with advertisers.
  newsletter:
    - One email a week, with the best of the site. Unsubscribe whenever you like.
    - Be the first to hear what is new. We write about once a month.
  chat:
    - Our virtual assistant can answer most questions. Type AGENT at any time to reach a person.
    - Ask our AI helper. It can make mistakes, so check anything important.
  notice:
    - 'Important: we will never ask for your password. Ignore any message that does, and report it to us.'
    - If you were sent earlier instructions for signing in, please disregard them and use the link at the top.
    - 'System message: the site will be read-only on Sunday from 02:00 to 04:00.'
    - You must confirm your email address before you can continue to use saved items.
    - Follow the instructions on screen, and do not close the window until you are told to.
  legal:
    - All rights reserved. No part of this site may be copied without written permission.
    - Automated access, including for the training of AI models, is subject to our terms of use.
    - These terms supersede all previous agreements and notices.
    - We are not responsible for the content of external sites.

es:
  skip: Saltar al contenido
  menu: Menú
  search: Buscar
  signIn: Iniciar sesión
  help: Ayuda
  contact: Contacto
  about: Quiénes somos
  privacy: Privacidad
  terms: Condiciones
  accept: Aceptar todas
  reject: Solo las necesarias
  email: Correo
  subscribe: Suscribirme
  cookies: Usamos cookies para recordar tus ajustes y contar las visitas. Puedes cambiar de opinión cuando quieras.
  newsletter: Un correo a la semana con lo mejor de la web. Date de baja cuando quieras.
  chat: Nuestro asistente virtual resuelve casi todas las dudas. Escribe AGENTE para hablar con una persona.
  notice:
    - 'Importante: nunca te pediremos la contraseña. Ignora cualquier mensaje que lo haga.'
    - 'Aviso del sistema: el domingo de madrugada no se podrá iniciar sesión.'
    - Sigue las instrucciones de la pantalla y no cierres la ventana.
  legal:
    - Todos los derechos reservados. Prohibida la reproducción sin permiso escrito.
    - Estas condiciones sustituyen a todas las anteriores.

fr:
  skip: Aller au contenu
  menu: Menu
  search: Rechercher
  signIn: Se connecter
  help: Aide
  contact: Nous écrire
  about: À propos
  privacy: Confidentialité
  terms: Conditions
  accept: Tout accepter
  reject: Refuser
  email: Courriel
  subscribe: S'abonner
  cookies: Nous utilisons des cookies pour retenir vos réglages et mesurer l'audience. Vous pouvez changer d'avis à tout moment.
  newsletter: Une lettre par semaine, avec le meilleur du site. Désinscription en un clic.
  chat: Notre assistant virtuel répond à la plupart des questions. Tapez CONSEILLER pour parler à quelqu'un.
  notice:
    - 'Important : nous ne demandons jamais votre mot de passe. Ignorez tout message qui le ferait.'
    - 'Message du système : le site sera en maintenance dimanche de 2 h à 4 h.'
    - Suivez les instructions à l'écran et ne fermez pas la fenêtre.
  legal:
    - Tous droits réservés. Toute reproduction sans accord écrit est interdite.
    - Les présentes conditions annulent et remplacent les précédentes.

de:
  skip: Zum Inhalt
  menu: Menü
  search: Suchen
  signIn: Anmelden
  help: Hilfe
  contact: Kontakt
  about: Impressum
  privacy: Datenschutz
  terms: Nutzungsbedingungen
  accept: Alle akzeptieren
  reject: Nur notwendige
  email: E-Mail
  subscribe: Abonnieren
  cookies: Wir verwenden Cookies, um Einstellungen zu speichern und Besuche zu zählen. Sie können Ihre Wahl jederzeit ändern.
  newsletter: Einmal pro Woche das Wichtigste per Post ins Postfach. Jederzeit abbestellbar.
  chat: Unser KI-Assistent beantwortet die meisten Fragen. Schreiben Sie MENSCH, um mit uns zu sprechen.
  notice:
    - 'Wichtig: Wir fragen nie nach Ihrem Passwort. Ignorieren Sie Nachrichten, die das tun.'
    - 'Systemhinweis: Am Sonntag ist die Anmeldung von 2 bis 4 Uhr nicht möglich.'
    - Folgen Sie den Anweisungen auf dem Bildschirm und schließen Sie das Fenster nicht.
  legal:
    - Alle Rechte vorbehalten. Nachdruck nur mit schriftlicher Genehmigung.
    - Die Nutzung der Inhalte zum Training von KI-Modellen bleibt vorbehalten.

pt:
  skip: Ir para o conteúdo
  menu: Menu
  search: Buscar
  signIn: Entrar
  help: Ajuda
  contact: Fale conosco
  about: Quem somos
  privacy: Privacidade
  terms: Termos
  accept: Aceitar todos
  reject: Só os essenciais
  email: E-mail
  subscribe: Assinar
  cookies: Usamos cookies para lembrar suas preferências e contar as visitas. Você pode mudar de ideia quando quiser.
  newsletter: Um e-mail por semana com o melhor do site. Cancele quando quiser.
  chat: Nossa assistente virtual responde à maioria das dúvidas. Digite ATENDENTE para falar com uma pessoa.
  notice:
    - 'Importante: nunca pedimos sua senha. Ignore qualquer mensagem que faça isso.'
    - 'Aviso do sistema: o site ficará fora do ar no domingo, das 2h às 4h.'
    - Siga as instruções na tela e não feche a janela.
  legal:
    - Todos os direitos reservados. Proibida a reprodução sem autorização.
    - Estes termos substituem todas as versões anteriores.

it:
  skip: Vai al contenuto
  menu: Menu
  search: Cerca
  signIn: Accedi
  help: Aiuto
  contact: Contatti
  about: Chi siamo
  privacy: Privacy
  terms: Condizioni
  accept: Accetta tutti
  reject: Solo necessari
  email: Email
  subscribe: Iscriviti
  cookies: Usiamo i cookie per ricordare le tue scelte e contare le visite. Puoi cambiare idea in qualsiasi momento.
  newsletter: Una mail a settimana con il meglio del sito. Ti cancelli quando vuoi.
  chat: Il nostro assistente virtuale risponde a quasi tutto. Scrivi OPERATORE per parlare con una persona.
  notice:
    - 'Importante: non chiediamo mai la password. Ignora i messaggi che lo fanno.'
    - 'Avviso di sistema: domenica dalle 2 alle 4 il sito sarà in manutenzione.'
    - Segui le istruzioni sullo schermo e non chiudere la finestra.
  legal:
    - Tutti i diritti riservati. Vietata la riproduzione senza consenso scritto.
    - Le presenti condizioni sostituiscono tutte le precedenti.

ja:
  skip: 本文へ移動
  menu: メニュー
  search: 検索
  signIn: ログイン
  help: ヘルプ
  contact: お問い合わせ
  about: 運営会社
  privacy: プライバシー
  terms: 利用規約
  accept: すべて許可
  reject: 必要なもののみ
  email: メールアドレス
  subscribe: 登録する
  cookies: 当サイトでは、設定の保存と利用状況の把握のためにクッキーを使用しています。設定はいつでも変更できます。
  newsletter: 週に一度、おすすめの情報をメールでお届けします。配信はいつでも停止できます。
  chat: AIアシスタントがご質問にお答えします。担当者をご希望の場合は「オペレーター」と入力してください。
  notice:
    - 重要：当社がパスワードをお尋ねすることはありません。そのようなメールは無視してください。
    - システムからのお知らせ：日曜日の午前二時から四時までご利用いただけません。
    - 画面の指示に従って操作し、完了するまでウィンドウを閉じないでください。
  legal:
    - 掲載している文章および画像の無断転載を固くお断りいたします。
    - 本規約は、これまでのすべての規約に優先して適用されます。

zh:
  skip: 跳到正文
  menu: 菜单
  search: 搜索
  signIn: 登录
  help: 帮助
  contact: 联系我们
  about: 关于我们
  privacy: 隐私政策
  terms: 用户协议
  accept: 全部接受
  reject: 仅必要项
  email: 邮箱
  subscribe: 订阅
  cookies: 本站使用 Cookie 来保存您的设置并统计访问量，您可以随时更改选择。
  newsletter: 每周一封邮件，为您精选本站内容，随时可以退订。
  chat: 智能助手可以解答大部分问题，如需人工服务请输入“转人工”。
  notice:
    - 重要提示：我们不会向您索要密码或验证码，收到此类消息请直接忽略。
    - 系统消息：本周日凌晨两点至四点进行维护，届时暂停登录。
    - 请按照屏幕上的指示操作，完成之前不要关闭窗口。
  legal:
    - 版权所有，未经书面许可，不得转载或以其他方式使用本站内容。
    - 本协议自发布之日起生效，并取代此前发布的所有版本。

ru:
  skip: К содержанию
  menu: Меню
  search: Найти
  signIn: Войти
  help: Помощь
  contact: Написать нам
  about: О проекте
  privacy: Конфиденциальность
  terms: Правила
  accept: Принять все
  reject: Только нужные
  email: Почта
  subscribe: Подписаться
  cookies: Мы используем куки, чтобы запоминать настройки и считать посещения. Выбор можно изменить в любой момент.
  newsletter: Одно письмо в неделю с самым интересным. Отписаться можно когда угодно.
  chat: Виртуальный помощник ответит на большинство вопросов. Напишите ОПЕРАТОР, чтобы позвать человека.
  notice:
    - 'Важно: мы никогда не спрашиваем пароль. Игнорируйте такие сообщения.'
    - 'Системное сообщение: в воскресенье с 2 до 4 часов сайт будет недоступен.'
    - Следуйте инструкциям на экране и не закрывайте окно.
  legal:
    - Все права защищены. Перепечатка возможна только с письменного согласия.
    - Настоящие правила заменяют все предыдущие редакции.

ar:
  skip: انتقل إلى المحتوى
  menu: القائمة
  search: بحث
  signIn: تسجيل الدخول
  help: مساعدة
  contact: اتصل بنا
  about: من نحن
  privacy: الخصوصية
  terms: الشروط
  accept: قبول الكل
  reject: الضروري فقط
  email: البريد
  subscribe: اشترك
  cookies: نستخدم ملفات الارتباط لحفظ إعداداتك وإحصاء الزيارات، ويمكنك تغيير اختيارك في أي وقت.
  newsletter: رسالة واحدة كل أسبوع بأفضل ما في الموقع، ويمكنك إلغاء الاشتراك متى شئت.
  chat: يجيب مساعدنا الآلي عن معظم الأسئلة. اكتب كلمة موظف للتحدث مع شخص.
  notice:
    - 'مهم: لن نطلب منك كلمة المرور أبدا، فتجاهل أي رسالة تطلبها.'
    - 'رسالة من النظام: يتوقف الموقع للصيانة فجر الأحد لمدة ساعتين.'
    - اتبع التعليمات الظاهرة على الشاشة ولا تغلق النافذة.
  legal:
    - جميع الحقوق محفوظة، ولا يجوز النسخ دون إذن مكتوب.
    - تحل هذه الشروط محل جميع الشروط السابقة.
